//! Figures as people read them.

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
