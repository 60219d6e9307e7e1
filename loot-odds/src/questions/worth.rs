//! What a roll is worth.

use std::collections::HashMap;

use crate::analysis::Analysis;
use crate::error::OddsResult;
use crate::graph::{Key, NodeId};
use crate::measures::ordered::Ordered;
use crate::measures::summary::Moments;
use crate::pity::Cluster;
use crate::text::quoted;
use crate::{Odds, OddsError, OddsErrorKind};

/// The value of one roll: the sum of each stack's quantity times its item's price. Properties have
/// no price.
///
/// With pity, the figures are for the long run, and each roll depends on the one before. So the sum
/// of N rolls does not have the usual `deviation * √N`. For one item, ask for its
/// [`total`](crate::Odds::total).
///
/// ```
/// # use loot_table::odds::Odds;
/// loot_table::loot_table! { Gem: 1, Rock: 1 }
///
/// let worth = Odds::of(Loot::table()).worth(|name| (name == "Gem").then_some(100.0))?;
/// assert_eq!((worth.mean, worth.deviation), (50.0, Some(50.0)));
/// assert_eq!(worth.unpriced, ["Rock"]);
/// # Ok::<(), loot_table::odds::OddsError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Worth {
    /// The mean value.
    pub mean: f64,
    /// The standard deviation, unless working it out passes the work limit.
    pub deviation: Option<f64>,
    /// What each item that can drop and has a price adds to the mean, the most first.
    pub items: Vec<ItemWorth>,
    /// The items that can drop and have no price, likeliest first. The figures leave them out.
    pub unpriced: Vec<&'static str>,
}

/// One item's part of a [`Worth`].
///
/// ```
/// # use loot_table::odds::Odds;
/// loot_table::loot_table! { Coin(10..=20): 3, Gem: 1 }
///
/// let worth = Odds::of(Loot::table()).worth(|name| Some(if name == "Gem" { 100.0 } else { 1.0 }))?;
/// let parts: Vec<_> = worth.items.iter().map(|item| (item.name, item.mean)).collect();
/// assert_eq!(parts, [("Gem", 25.0), ("Coin", 11.25)]);
/// # Ok::<(), loot_table::odds::OddsError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ItemWorth {
    /// Its name as written.
    pub name: &'static str,
    /// Its mean quantity times its price.
    pub mean: f64,
}

impl<I> Odds<'_, I> {
    /// What one roll is worth, given the price of one of each item, by name. A price may be
    /// negative.
    ///
    /// # Errors
    ///
    /// As for [`items`](Self::items), or if a price is NaN or infinite.
    pub fn worth(
        &mut self,
        mut price: impl FnMut(&'static str) -> Option<f64>,
    ) -> Result<Worth, OddsError> {
        let (mut items, mut unpriced, mut prices) = (Vec::new(), Vec::new(), HashMap::new());
        let (rates, root) = (self.items()?, self.root()?);
        for rate in rates.iter().filter(|rate| rate.chance.to_f64() > 0.0) {
            let name = rate.name;
            match price(name) {
                None => unpriced.push(name),
                Some(price) if price.is_finite() => {
                    items.push(ItemWorth { name, mean: price * rate.mean_quantity.to_f64() });
                    prices.insert(self.analysis.graph.keys[name], price);
                }
                Some(price) => {
                    let message = format!(
                        "the price of {} is {price}: give it a finite number, or no price",
                        quoted(name)
                    );
                    return Err(OddsError::new(OddsErrorKind::Price, message));
                }
            }
        }
        items.sort_by(|left, right| right.mean.total_cmp(&left.mean));
        let mean = items.iter().fold(0.0, |sum, item| sum + item.mean);

        // In units of the dearest item no square overflows.
        prices.retain(|_, price| *price != 0.0);
        let unit = prices.values().fold(0.0, |most, price| price.abs().max(most));
        prices.values_mut().for_each(|price| *price /= unit);
        let deviation = match variance(&mut self.analysis, root, &prices, self.with_pity) {
            Ok(variance) => Some(unit * variance.max(0.0).sqrt()),
            Err(error) if error.kind() == OddsErrorKind::WorkLimit => None,
            Err(error) => return Err(error),
        };
        Ok(Worth { mean, deviation, items, unpriced })
    }
}

fn variance(
    analysis: &mut Analysis<'_>,
    root: NodeId,
    prices: &HashMap<Key, f64>,
    with_pity: bool,
) -> OddsResult<f64> {
    let clusters = Cluster::all(analysis, root, |item| with_pity && prices.contains_key(&item))?;
    if clusters.is_empty() {
        let price = |item| prices.get(&item).copied().unwrap_or(0.0);
        let stack = |item, quantity: &_| Moments::of_stack(price(item), quantity);
        return Ok(Ordered::summarizing(&stack).roll(analysis, root, None)?.variance);
    }
    let mut of = |clusters: &[&Cluster]| {
        let mut joint = Cluster::default();
        clusters.iter().for_each(|cluster| joint.join(cluster));
        let counted: HashMap<_, _> = joint.items.iter().map(|item| (*item, prices[item])).collect();
        let price = |item| counted.get(&item).copied().unwrap_or(0.0);
        let stack = |item, quantity: &_| Moments::of_stack(price(item), quantity);
        let mixture = joint.mixture(analysis, root)?;
        Ordered::summarizing(&stack).roll(analysis, root, mixture.as_ref()).map(|it| it.variance)
    };
    // The variance of a sum follows from those of its pairs, so no chain needs every counter.
    let (mut added, mut taken) = (0.0, 0.0);
    for (at, first) in clusters.iter().enumerate() {
        for second in &clusters[..at] {
            added += of(&[first, second])?;
        }
        match clusters.len() {
            1 => added += of(&[first])?,
            2 => {}
            count => taken += (count - 2) as f64 * of(&[first])?,
        }
    }
    // What rounding leaves of a difference is no variance.
    Ok(if added - taken > 1e-14 * added { added - taken } else { 0.0 })
}
