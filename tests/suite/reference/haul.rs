//! What a roll has given so far, and what the caps around it leave room for.

use super::game::Row;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stack {
    pub item: String,
    pub quantity: u32,
    pub properties: Stacks,
}

pub type Stacks = Vec<Stack>;

impl Stack {
    /// The total quantity of its own properties of this name.
    pub fn property(&self, name: &str) -> u32 {
        let named = self.properties.iter().filter(|property| property.item == name);
        named.fold(0, |total, property| total.saturating_add(property.quantity))
    }
}

/// The stacks of a roll, or the properties of one stack.
#[derive(Default)]
pub struct Haul {
    pub stacks: Stacks,
    /// Whether these are properties, which are names whatever `#[item]` says.
    pub are_names: bool,
    /// For each table that is being rolled, the number of stacks at which its cap stops it.
    ends: Vec<Option<usize>>,
}

impl Haul {
    pub fn of_properties() -> Self {
        Self { are_names: true, ..Self::default() }
    }

    pub fn enter(&mut self, cap: Option<u32>) {
        self.ends.push(cap.map(|cap| self.stacks.len() + cap as usize));
    }

    pub fn leave(&mut self) {
        self.ends.pop();
    }

    pub fn is_full(&self) -> bool {
        self.ends.contains(&Some(self.stacks.len()))
    }

    pub fn push(&mut self, row: &Row, quantity: u32, properties: Stacks) {
        let item = if self.are_names { row.name.clone() } else { row.item().unwrap() };
        self.stacks.push(Stack { item, quantity, properties });
    }
}
