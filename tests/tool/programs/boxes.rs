// Each marked line allocates a different number of times.
use std::hint::black_box;

mod shop {
    #[inline(never)]
    pub fn pack() {
        for i in 0..11u64 {
            std::hint::black_box(Box::new(i)); // boxed
        }
    }
}

fn main() {
    shop::pack();
    (0..12).for_each(|_| {
        black_box(black_box("text").to_string()); // closure
    });
}
