//! JSON pointers, by which a field of a form knows its place in a scenario.

use serde_json::{Map, Value};

/// Sets or removes the value at a JSON pointer. Objects on the way are made, and an index past the end appends.
pub fn put(root: &mut Value, pointer: &str, value: Option<Value>) {
    let Some(path) = pointer.strip_prefix('/') else { return *root = value.unwrap_or_default() };
    let (key, rest) = path.split_at(path.find('/').unwrap_or(path.len()));
    let key = key.replace("~1", "/").replace("~0", "~");
    let removes = rest.is_empty() && value.is_none();
    match (&mut *root, key.parse::<usize>()) {
        (Value::Array(items), Ok(index)) if index >= items.len() => items.extend(value),
        (Value::Array(items), Ok(index)) if removes => drop(items.remove(index)),
        (Value::Array(items), Ok(index)) => put(&mut items[index], rest, value),
        (Value::Object(members), _) if removes => drop(members.shift_remove(&key)),
        (Value::Object(members), _) if value.is_some() || members.contains_key(&key) => {
            put(members.entry(key).or_insert(Value::Null), rest, value);
        }
        _ if value.is_none() => {}
        _ => {
            *root = Map::new().into();
            put(root, pointer, value);
        }
    }
}
