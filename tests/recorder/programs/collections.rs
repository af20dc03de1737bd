// Boxes, strings and collections, through Rust's system allocator.
use std::collections::BTreeMap;

fn main() {
    let mut groups: BTreeMap<String, Vec<Box<u64>>> = BTreeMap::new();
    let mut text = String::new();
    for number in 0..5000u64 {
        groups.entry(format!("key {}", number % 300)).or_default().push(Box::new(number));
        text.push_str(&number.to_string());
    }
    println!("{} {}", groups.len(), text.len());
}
