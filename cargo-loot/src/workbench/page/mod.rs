//! The page, as one HTML text. Users' words are never in it: its scripts ask for them, and set
//! them as text.

const STYLES: [&str; 5] = [
    include_str!("shell.css"),
    include_str!("views.css"),
    include_str!("listing.css"),
    include_str!("panels.css"),
    include_str!("charts.css"),
];

/// Classic scripts that share one scope. The last starts the page.
const SCRIPTS: [&str; 21] = [
    include_str!("dom.js"),
    include_str!("format.js"),
    include_str!("saved.js"),
    include_str!("ask.js"),
    include_str!("route.js"),
    include_str!("search.js"),
    include_str!("parts.js"),
    include_str!("listing.js"),
    include_str!("controls.js"),
    include_str!("charts.js"),
    include_str!("panels.js"),
    include_str!("pity.js"),
    include_str!("waits.js"),
    include_str!("sweep.js"),
    include_str!("roll.js"),
    include_str!("solve.js"),
    include_str!("overview.js"),
    include_str!("written.js"),
    include_str!("table.js"),
    include_str!("item.js"),
    include_str!("shell.js"),
];

/// The page that asks a server or, given `saved` answers in base64, the page that holds them.
pub fn html(saved: Option<&str>) -> String {
    let saved =
        saved.map(|text| format!(r#"<script id="saved" type="text/plain">{text}</script>"#));
    format!(
        include_str!("page.html"),
        connect = if saved.is_some() { "'none'" } else { "'self'" },
        style = STYLES.concat(),
        saved = saved.unwrap_or_default(),
        script = SCRIPTS.concat(),
    )
}
