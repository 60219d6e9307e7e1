//! Expressions in cells, where a spreadsheet's habits meet the grammar's.

use loot_compiler::quoted;

/// `text` in lower case, with all that is inside brackets blanked. Offsets stay the same.
fn outermost(text: &str) -> String {
    let mut depth = 0usize;
    let blank = |byte: u8| {
        let is_shown = depth == 0 && byte.is_ascii();
        match byte {
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        if is_shown { char::from(byte.to_ascii_lowercase()) } else { '_' }
    };
    text.bytes().map(blank).collect()
}

/// The two sides of `1/128`, `1 in 128` or `1 out of 128`. The `in` of `depth in 3..=7` is no such.
pub(super) fn fraction(text: &str) -> Option<(&str, &str)> {
    let outer = outermost(text);
    let words: &[&str] = if outer.contains("..") { &["/"] } else { &["/", " in ", " out of "] };
    let (at, word) = words.iter().find_map(|word| Some((outer.find(word)?, word)))?;
    Some((&text[..at], &text[at + word.len()..]))
}

/// Respells dice as rule books print them: `2D6` and `3d6 x 10`.
pub(super) fn with_plain_dice(text: &str) -> String {
    let is_dice_only = text.chars().all(|c| c.is_ascii_digit() || "dDxX+-*() ".contains(c));
    let follows_a_number =
        |(at, _)| text[..at].trim_end().ends_with(|c: char| c.is_ascii_digit() || c == ')');
    if is_dice_only
        && text.contains(['d', 'D'])
        && text.match_indices(char::is_alphabetic).all(follows_a_number)
    {
        text.replace('D', "d").replace(['x', 'X'], "*")
    } else {
        text.into()
    }
}

/// Refuses a list like `[0,5, 1,5]` or `[1,500, 2,500]`, whose numbers the grammar would split.
/// Messages quote `cell`.
pub(super) fn check_lists(text: &str, cell: &str) -> Result<(), String> {
    let lists = text.split('[').skip(1).filter_map(|after| after.split(']').next());
    for list in lists {
        let is_tight = |three: &[u8]| {
            three[0].is_ascii_digit() && three[1] == b',' && three[2].is_ascii_digit()
        };
        let is_flat = !list.contains('(');
        if is_flat
            && list.as_bytes().windows(3).any(is_tight)
            && (list.contains(", ") || list.contains(';'))
        {
            return Err(format!(
                "a `,` in the list of {} could be part of a number: write numbers like `1500` or `0.5`, with `, ` between them",
                quoted(cell)
            ));
        }
    }
    Ok(())
}
