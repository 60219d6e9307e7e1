//! Tables and bars for a terminal.

use std::fmt;

use crate::text::printable;

/// A bar of `fill`, from 0 to 1, times `width` characters. Anything positive shows.
pub fn bar(fill: f64, width: usize) -> String {
    let eighths = (fill.clamp(0.0, 1.0) * (width * 8) as f64).ceil() as usize;
    let tip = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
    "█".repeat(eighths / 8) + tip
}

/// Writes aligned columns: the first and the last to the left, the others to the right.
pub fn columns(out: &mut dyn fmt::Write, rows: &[Vec<String>]) -> fmt::Result {
    let rows: Vec<Vec<_>> =
        rows.iter().map(|row| row.iter().map(|cell| printable(cell)).collect()).collect();
    let width_of = |cell: &String| unicode_width::UnicodeWidthStr::width(cell.as_str());
    let count = rows.first().map_or(0, Vec::len);
    let widths: Vec<_> =
        (0..count).map(|at| rows.iter().map(|row| width_of(&row[at])).max().unwrap_or(0)).collect();
    for row in &rows {
        let mut line = String::new();
        for (at, cell) in row.iter().enumerate() {
            let padding = " ".repeat(widths[at] - width_of(cell));
            let (before, after) =
                if at == 0 || at + 1 == count { (cell, &padding) } else { (&padding, cell) };
            line.extend([before, after, "  "]);
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}
