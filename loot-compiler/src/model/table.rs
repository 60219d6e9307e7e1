//! One table, and its parameters.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::{Decoration, Health, Kind, Name, Pity, Row, Rust, Size, TableId};
use crate::numbers::Shares;
use crate::{Lint, Report, Span};

/// One table, named or inline.
#[derive(Clone, Debug)]
pub struct Table {
    /// Its name; for an inline table, its entry's, with the span of `table!<`.
    pub name: Name,
    /// The names from its named table down to it, joined by dots.
    pub path: String,
    /// The named table that it is, or is written in.
    pub owner: TableId,
    /// How it selects its rows.
    pub kind: Kind,
    /// The most stacks that one roll gives. Only a named table has one.
    pub cap: Option<u32>,
    /// Whether it only ever gives properties, so that its items are names whatever `type Item` is.
    pub yields_names: bool,
    /// Its attributes and visibility. Empty for an inline table.
    pub decoration: Decoration,
    /// The warnings that it allows. Empty for an inline table, which has its row's.
    pub allowed: Vec<Name>,
    /// Its parameters. Empty for an inline table.
    pub params: Vec<Param>,
    /// Its rows in source order.
    pub rows: Vec<Row>,
    /// How much of it survived errors.
    pub health: Health,
    /// Whether no row has a guard, or odds that depend on parameters.
    pub has_fixed_odds: bool,
    /// Whether one of its own rows has pity.
    pub has_pity: bool,
    /// The decimal places that make every weight whole.
    pub places: u32,
    /// The most that one roll can give.
    pub size: Size,
    /// The first table of another invocation that it reaches, as a position in
    /// [`Model::links`](super::Model::links). If there is one, only rustc knows the true size.
    pub first_link: Option<usize>,
    /// Every counter that a roll can move, at any depth.
    pub counters: Arc<[u32]>,
}

impl Table {
    /// The rows of each distinct name, in order of first appearance.
    pub(crate) fn entries(&self) -> Vec<Vec<usize>> {
        let mut entries: Vec<Vec<usize>> = Vec::new();
        for (position, row) in self.rows.iter().enumerate() {
            match entries.get_mut(row.entry) {
                Some(rows) => rows.push(position),
                None => entries.push(vec![position]),
            }
        }
        entries
    }

    /// Its rows that have pity.
    pub(crate) fn pity_rows(&self) -> impl Iterator<Item = (&Row, &Pity)> {
        self.rows.iter().filter_map(|row| Some((row, row.pity.as_deref()?)))
    }

    /// The positions of the rows of each name.
    pub(crate) fn rows_by_name(&self) -> HashMap<&str, Vec<usize>> {
        let entries = self.entries().into_iter();
        entries.map(|rows| (self.rows[rows[0]].name.text.as_str(), rows)).collect()
    }

    /// Whether it picks one row, at odds that no argument changes.
    pub fn is_fixed_pick(&self) -> bool {
        self.kind.shares_odds() && self.has_fixed_odds
    }

    /// The chance of each row of a fixed pick that has passed its checks.
    pub(crate) fn fixed_shares(&self) -> Option<Shares> {
        if !self.is_fixed_pick() {
            return None;
        }
        let rows = self.rows.iter().map(|row| row.constant_share(self.places));
        let rows = rows.collect::<Option<Vec<_>>>()?;
        Some(Shares::of(self.kind, &rows))
    }

    /// The rows of a roll-all table that have pity or reset it.
    pub(crate) fn gates(&self) -> Vec<u16> {
        if self.kind.is_exclusive() || !self.has_pity {
            return Vec::new();
        }
        let resets = self.pity_rows().flat_map(|(_, pity)| &pity.reset_by);
        let resetting: HashSet<_> = resets.map(|name| &name.text).collect();
        let rows = self.rows.iter().zip(0..);
        rows.filter(|(row, _)| row.pity.is_some() || resetting.contains(&row.name.text))
            .map(|(_, at)| at)
            .collect()
    }

    /// Reports an error in this table, and perhaps in one of its rows.
    pub(crate) fn error(
        &self,
        report: &mut Report,
        row: Option<&Row>,
        span: Span,
        message: impl Into<String>,
    ) {
        let mark = report.mark();
        report.error(span, message);
        report.attribute(mark, &self.path, row.map(|row| row.name.text.as_str()));
    }

    /// Reports a warning about this table, and perhaps about one of its rows.
    pub(crate) fn warning(
        &self,
        report: &mut Report,
        row: Option<&Row>,
        lint: Lint,
        span: Span,
        message: impl Into<String>,
    ) {
        let mark = report.mark();
        report.warning(lint, span, message);
        report.attribute(mark, &self.path, row.map(|row| row.name.text.as_str()));
    }
}

/// A parameter of a named table.
#[derive(Clone, Debug)]
pub struct Param {
    /// Its name.
    pub name: Name,
    /// Its type as written, or `None` after an error.
    pub written_type: Option<Rust>,
    /// The values it takes.
    pub kind: ParamKind,
    /// Whether the author has said which those are, with a range or a declared enum type.
    pub is_declared: bool,
}

impl Param {
    /// Its type's own name, which is empty after an error.
    pub fn type_name(&self) -> &str {
        self.written_type.as_ref().map_or("", Rust::type_name)
    }

    /// Its type as written, and its range if it has one, like `i32 in -3..=10`.
    pub fn type_text(&self) -> String {
        let written = self.written_type.as_ref().map_or("", |written| &written.text);
        match self.kind {
            ParamKind::Integer(min, max) if self.is_declared => {
                format!("{written} in {min}..={max}")
            }
            _ => written.into(),
        }
    }
}

/// The values that a parameter takes.
#[derive(Clone, Debug)]
pub enum ParamKind {
    /// Integers between two bounds.
    Integer(i64, i64),
    /// `bool`.
    Bool,
    /// An enum of the user's, with all its variants if it is declared, or else those that are
    /// mentioned for it at any depth. They are sorted.
    Enum(Vec<Name>),
    /// Unknown after an error.
    Invalid,
}
