//! Identifiers from names as real data has them.

const KEYWORDS: [&str; 48] = [
    "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "do", "dyn",
    "else", "enum", "extern", "false", "final", "fn", "for", "gen", "if", "impl", "in", "let",
    "loop", "macro", "match", "mod", "move", "mut", "override", "priv", "pub", "ref", "return",
    "static", "struct", "trait", "true", "try", "type", "typeof", "unsafe", "unsized", "use",
    "virtual", "where", "while", "yield",
];

/// Letters, digits and their marks. `is_alphanumeric` keeps out what is newer than this rustc.
fn is_kept(character: char) -> bool {
    character != '_'
        && unicode_ident::is_xid_continue(character)
        && (character.is_alphanumeric() || character < '\u{3100}')
}

fn words(name: &str) -> Vec<String> {
    let joined = name.replace(['\'', '’'], "");
    joined.split(|c| !is_kept(c)).filter(|word| !word.is_empty()).map(String::from).collect()
}

/// `"rune sword"` and `RUNE_SWORD` give `RuneSword`. One word keeps its inner capitals: `HPPotion`.
pub(super) fn upper_camel(name: &str) -> String {
    let words = words(name);
    let mut camel = String::with_capacity(name.len());
    for word in &words {
        let is_shouted = words.len() > 1 && !word.contains(char::is_lowercase);
        let mut characters = word.chars();
        camel.extend(characters.next().into_iter().flat_map(char::to_uppercase));
        camel += &if is_shouted {
            characters.as_str().to_lowercase()
        } else {
            characters.as_str().into()
        };
    }
    camel
}

/// `"Rune sword"` and `RuneSword` give `rune_sword`, and `HPPotion` gives `hp_potion`.
pub(super) fn snake(name: &str) -> String {
    let split = |word: &String| {
        let characters: Vec<_> = word.chars().collect();
        let mut snake = String::new();
        for (at, character) in characters.iter().enumerate() {
            let follows_lower = at > 0 && characters[at - 1].is_lowercase();
            let precedes_lower =
                at > 0 && characters.get(at + 1).is_some_and(|next| next.is_lowercase());
            if character.is_uppercase() && (follows_lower || precedes_lower) {
                snake.push('_');
            }
            snake.extend(character.to_lowercase());
        }
        snake
    };
    words(name).iter().map(split).collect::<Vec<_>>().join("_")
}

/// Makes a word into an identifier as Rust source spells it, or `None` if it cannot be one.
pub fn legal(word: &str) -> Option<String> {
    let first = word.chars().next()?;
    if word == "_" || !word.chars().all(|c| c == '_' || is_kept(c)) {
        return None;
    }
    let spelt = match word {
        // These four cannot be raw.
        "self" | "Self" | "super" | "crate" => format!("{word}_"),
        _ if first.is_ascii_lowercase() && KEYWORDS.contains(&word) => {
            return Some(format!("r#{word}"));
        }
        _ if first == '_' || unicode_ident::is_xid_start(first) => word.into(),
        _ => format!("_{word}"),
    };
    // rustc normalises identifiers, so two spellings of one accent must be seen to clash.
    Some(if spelt.is_ascii() {
        spelt
    } else {
        proc_macro2::Ident::new(&spelt, proc_macro2::Span::call_site()).to_string()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_become_variants_and_fields() {
        for (name, variant, field) in [
            ("RuneSword", "RuneSword", "rune_sword"),
            ("Rune 2h sword", "Rune2hSword", "rune_2h_sword"),
            ("RUNE_SWORD", "RuneSword", "rune_sword"),
            ("HPPotion", "HPPotion", "hp_potion"),
            ("Wizard's hat", "WizardsHat", "wizards_hat"),
            ("3rd age amulet", "_3rdAgeAmulet", "_3rd_age_amulet"),
            ("Super restore(4)", "SuperRestore4", "super_restore_4"),
            ("minecraft:bone", "MinecraftBone", "minecraft_bone"),
            ("Épée", "Épée", "épée"),
            ("金币", "金币", "金币"),
            ("Type", "Type", "r#type"),
            ("Box", "Box", "r#box"),
            ("self", "Self_", "self_"),
        ] {
            assert_eq!(legal(&upper_camel(name)).unwrap(), variant);
            assert_eq!(legal(&snake(name)).unwrap(), field);
        }
        assert_eq!(legal(&upper_camel("??? ⚔")), None);
    }
}
