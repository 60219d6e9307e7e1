//! Figures and names as people read them.

/// A count with thousands separators.
pub fn grouped(count: impl ToString) -> String {
    let digits = count.to_string();
    let mut text = String::new();
    for (at, digit) in digits.char_indices() {
        if at != 0 && (digits.len() - at) % 3 == 0 {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// A number to four significant digits, or to the unit if it is larger, without trailing zeros.
pub fn number(value: f64) -> String {
    if value == 0.0 {
        return "0".into();
    }
    if value.abs() < 1e-9 || value.abs() >= 1e15 {
        return format!("{value:.3e}");
    }
    let places = (3 - value.abs().log10().floor() as i32).max(0) as usize;
    trimmed(value, places)
}

fn trimmed(value: f64, places: usize) -> String {
    let text = format!("{:.places$}", value.abs());
    let (units, decimals) = text.split_once('.').unwrap_or((&text, ""));
    let (sign, decimals) = (if value < 0.0 { "-" } else { "" }, decimals.trim_end_matches('0'));
    format!("{sign}{}{}{decimals}", grouped(units), if decimals.is_empty() { "" } else { "." })
}

/// A chance as a percentage. One just short of certain never reads as 100%.
pub fn percent(chance: f64) -> String {
    let shortfall = 100.0 * (1.0 - chance);
    if (1e-11..0.01).contains(&shortfall) {
        return format!("{}%", trimmed(100.0 * chance, (1.0 - shortfall.log10().floor()) as usize));
    }
    format!("{}%", number(100.0 * chance))
}

/// A chance as `1 in N`, or `never`.
pub fn one_in(chance: f64) -> String {
    if chance > 0.0 { format!("1 in {}", number(1.0 / chance)) } else { "never".into() }
}

/// The candidate that `name` is most likely a misspelling of.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let (lowered, allowed) = (name.to_lowercase(), name.chars().count().div_ceil(3));
    candidates
        .into_iter()
        .filter(|candidate| name.len() <= 64 && candidate.len().abs_diff(name.len()) <= allowed)
        .map(|candidate| (strsim::osa_distance(&lowered, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= allowed && distance < name.chars().count())
        .min()
        .map(|(_, candidate)| candidate)
}

/// The end of a message, like ``: did you mean `Gem`?``, or nothing if no name is near.
pub fn did_you_mean(meant: Option<&str>) -> String {
    meant.map(|meant| format!(": did you mean {}?", quoted(meant))).unwrap_or_default()
}

/// A user's text in backticks, on one line, cut short if long, with no control characters.
pub fn quoted(text: &str) -> String {
    let shown = printable(&text.chars().take(80).collect::<String>());
    let ellipsis = if text.chars().nth(80).is_some() { ".." } else { "" };
    format!("`{shown}{ellipsis}`")
}

/// A user's text with the characters that would steer a terminal or reorder a line escaped.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control()
            || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}
