//! A queue's full path, such as `root.prod.etl`.

/// Root's is empty.
pub fn parent_path(path: &str) -> &str {
    path.rsplit_once('.').map_or("", |(parent, _)| parent)
}

/// Without `root.`, as the page shows it.
pub fn short_path(path: &str) -> &str {
    path.strip_prefix("root.").unwrap_or(path)
}

/// Whether an application that asks for `name` means the queue with this path.
pub fn names_queue(name: &str, path: &str) -> bool {
    path.strip_suffix(name).is_some_and(|above| above.is_empty() || above.ends_with('.'))
}
