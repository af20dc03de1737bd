// Allocates through methods of slices and strings, whose names begin with no crate.
#[derive(Clone)]
struct Item(u64);

fn copies(items: &[Item]) {
    for _ in 0..5000 {
        assert!(items.to_vec()[0].0 == 1);
    }
}

fn owns(text: &str) {
    for _ in 0..4000 {
        drop(text.to_owned());
    }
}

fn joins(words: &[&str]) {
    for _ in 0..3000 {
        drop(words.join(","));
    }
}

fn replaces(text: &str) {
    for _ in 0..2000 {
        drop(text.replace("an", "on"));
    }
}

fn repeats(text: &str) {
    for _ in 0..1000 {
        drop(text.repeat(3));
    }
}

fn main() {
    copies(&[Item(1), Item(2)]);
    owns("hello");
    joins(&["a", "b"]);
    replaces("banana");
    repeats("ab");
}
