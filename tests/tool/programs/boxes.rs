// Each marked line allocates a different number of times.

// std::hint::black_box is newer than Debian's compiler.
fn keep<T>(pointer: *const T) {
    unsafe { std::arch::asm!("/* {} */", in(reg) pointer) }
}

mod shop {
    #[inline(never)]
    pub fn pack() {
        for i in 0..11u64 {
            crate::keep(&*Box::new(i)); // boxed
        }
    }
}

fn main() {
    shop::pack();
    (0..12).for_each(|_| {
        keep("text".to_string().as_ptr()); // closure
    });
}
