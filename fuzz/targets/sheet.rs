#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    loot_fuzz::accepted(loot_table::Tables::from_csv(bytes));
});
