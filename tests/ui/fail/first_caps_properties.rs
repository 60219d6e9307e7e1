//! Each mistake gets one error, and the code that uses the types gets none.

use loot_table::{LootRng, loot_table};

loot_table! {
    pity Luck;
    first enum Catch { Pearl: 10%, Eel: 50% }
    struct Countess cap 0 { Gold(5), Runes[3] => table!<El: 3, Tal: 1> }
    struct Boss cap 2 { Gold(5), #[pity(by = 50)] Pet: 1% }
    enum Gear { Sword { Damage(1..=6), Cursed: 5 }: 10, Flask: 5 { Water(3) } }
    enum Banner { #[pity(by = 90, or_better = [Four])] Five: 1%, #[pity(by = 10, or_better = [Five])] Four: 5%, Three: rest }
}

fn main() {
    let mut rng = LootRng::new(1);
    let _ = Catch::roll(&mut rng) == Catch::Eel;
    let _ = Countess::roll(&mut rng).items().count();
    let _ = Boss::roll(&mut rng, &mut Luck::default()).items().count();
    let _ = match Gear::roll(&mut rng) {
        Gear::Sword(sword) => sword.cursed && sword.damage > 1,
        Gear::Flask(flask) => flask.water > 1,
    };
}
