//! The golden drops as a wasm32 module. It has no `std` and no allocator, so it would not link if
//! loot-table needed either.

#![no_std]

mod golden;
mod rolled;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn put(byte: u8);
}

struct Host;

impl core::fmt::Write for Host {
    fn write_str(&mut self, text: &str) -> core::fmt::Result {
        text.bytes().for_each(|byte| put(byte));
        Ok(())
    }
}

#[unsafe(no_mangle)]
extern "C" fn run() {
    let baked = loot_table::include_tables!("golden.json");
    golden::transcript(baked, &mut Host).unwrap();
    rolled::transcript(&mut Host).unwrap();
}

#[cfg(not(feature = "with-std"))]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    core::arch::wasm32::unreachable()
}
