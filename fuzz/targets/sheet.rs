#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match loot_table::Tables::from_csv(bytes) {
        Ok(tables) => tables.iter().for_each(loot_fuzz::exercise),
        Err(error) => assert!(!error.to_string().is_empty()),
    }
});
