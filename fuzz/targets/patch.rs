//! The input is mods with `~` between them, each JSON if it starts with `{`, and else `.loot`.

#![no_main]

const GAME: &str = include_str!("../seeds/patch-base.loot");

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut builder = loot_table::Tables::builder().text("game.loot", GAME);
    for (number, text) in bytes.split(|&byte| byte == b'~').take(4).enumerate() {
        let extension = if text.trim_ascii_start().starts_with(b"{") { "json" } else { "loot" };
        builder = builder.patch_text(format!("mod{number}.{extension}"), text);
    }
    let built = builder.build();
    if let Err(error) = &built {
        // The game is sound, so each fault names a mod.
        assert!(error.problems().iter().all(|fault| fault.to_string().contains("mod")), "{error}");
    }
    loot_fuzz::accepted(built);
});
