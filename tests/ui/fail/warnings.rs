//! Warnings word for word. Only a build that fails has its output recorded, so this one does.

loot_table::loot_table! {
    pub enum Camp { Goblin: 1, Ruby: 1, Hat: 0% }
    pub struct Goblin { ruby, "Nothing ": 5% }

    #[allow(loot::never_drop)]
    pub enum Chest { Coin: 1 }
}

fn main() {
    compile_error!("the end");
}
