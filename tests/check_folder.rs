//! The files of a folder are judged together, as Hadoop reads them.

mod common;

use yarnscope::File;
use yarnscope::files::check::{Checked, Verdict, check, fixed_files};

fn xml(name: &str, pairs: &[(&str, &str)]) -> File {
    let property =
        |(key, value): &(&str, &str)| format!("<property><name>{key}</name><value>{value}</value></property>\n");
    File::new(name, &format!("<configuration>\n{}</configuration>\n", pairs.iter().map(property).collect::<String>()))
}

/// `capacity-scheduler.xml`, `mapred-site.xml` and `yarn-site.xml`. The queue needs the site file's largest container.
fn folder(name: &str) -> Vec<File> {
    let paths = common::files(&common::path("tests/faults/conf-folder"), "xml");
    let renamed = |path| {
        File::new(
            &format!("{name}/{}", yarnscope::engine::config::base_name(common::read(path).name())),
            common::read(path).text(),
        )
    };
    paths.iter().map(|path| renamed(path)).collect()
}

fn refused(all: &[Checked]) -> Vec<&str> {
    all.iter().filter(|it| it.verdict != Verdict::Starts).map(|it| it.file.name()).collect()
}

#[test]
fn other_files_of_the_folder_do_not_part_the_queue_file_from_its_site_file() {
    let mut files = folder("conf");
    assert_eq!(refused(&check(&files, None)), [""; 0]);
    files.push(xml("conf/core-site.xml", &[("fs.defaultFS", "hdfs://nn")]));
    files.push(xml("conf/tez-site.xml", &[("yarn.timeline-service.enabled", "true")]));
    files.push(xml("conf/yarn-site-old.xml", &[("yarn.scheduler.maximum-allocation-mb", "32000")]));
    files.push(File::new("conf/fair-scheduler.xml", "<allocations/>"));
    assert_eq!(refused(&check(&files, None)), [""; 0]);
}

#[test]
fn a_limit_in_mapred_site_does_not_count() {
    let mut files = folder("conf");
    files[1] = xml("conf/mapred-site.xml", &[("yarn.scheduler.maximum-allocation-mb", "32768")]);
    files[2] = xml("conf/yarn-site.xml", &[("yarn.acl.enable", "false")]);
    assert_eq!(refused(&check(&files, None)), ["conf/capacity-scheduler.xml"]);
}

#[test]
fn each_of_two_folders_has_its_own_site_file() {
    let mut small = folder("small");
    small[2] = xml("small/yarn-site.xml", &[("yarn.scheduler.maximum-allocation-mb", "4096")]);
    assert_eq!(refused(&check(&[folder("large"), small].concat(), None)), ["small/capacity-scheduler.xml"]);
}

#[test]
fn a_resource_type_is_fixed_in_the_real_queue_file() {
    let types = xml("conf/resource-types.xml", &[("yarn.resource-types", "yarn.io/gpu")]);
    let all = check(&[folder("conf"), vec![types.clone()]].concat(), None);
    assert_eq!(refused(&all), ["conf/capacity-scheduler.xml"]);
    let xml_files: Vec<_> = all.iter().flat_map(|checked| &checked.fixed).collect();
    let [xml_file] = xml_files[..] else { panic!("{xml_files:?}") };
    assert!(
        xml_file.text.contains("DominantResourceCalculator") && !xml_file.unified_diff().contains("\n-"),
        "{xml_file:?}"
    );
    assert_eq!(refused(&check(&fixed_files(&all).unwrap(), None)), [""; 0]);

    let alone = check(&[types], None).remove(0);
    assert!(alone.verdict == Verdict::Refused && alone.fixed.is_empty());
}

#[test]
fn a_fault_in_the_site_file_is_not_held_against_the_queue_file() {
    let mut files = folder("conf");
    let pairs = [("yarn.scheduler.maximum-allocation-mb", "32768"), ("yarn.scheduler.minimum-allocation-mb", "1 GB")];
    files[2] = xml("conf/yarn-site.xml", &pairs);
    let all = check(&files, None);
    assert_eq!(refused(&all), ["conf/yarn-site.xml"]);
    assert_eq!(refused(&check(&fixed_files(&all).unwrap(), None)), [""; 0]);
}
