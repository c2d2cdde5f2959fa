//! FIFO where Hadoop itself throws, so that there is no recording to compare with. These are worked out by hand.

mod common;

use serde_json::json;

#[test]
fn a_host_count_above_its_racks_is_not_served_as_local() {
    // n1, n2 and their rack each start at 2. An allocation on n1 leaves the rack at 1, so n2 gets one local container.
    let tasks = json!({"count": 3, "duration": 1000, "near": [["n1", "n2"], ["n1", "n2"], ["far"]]});
    let document = common::document(json!({
        "scheduler": "fifo",
        "nodes": [{"name": "n1", "rack": "/r", "memory": 1024}, {"name": "n2", "rack": "/r"}],
        "apps": [{"name": "job", "am": null, "stages": [[tasks]]}],
    }));
    let log = common::decisions(&document);
    assert!(
        log.contains("0 grant job#1 n1 1024 1 node\n500 grant job#2 n2 1024 1 node\n500 grant job#3 n2 1024 1 any\n"),
        "{log}"
    );
}
