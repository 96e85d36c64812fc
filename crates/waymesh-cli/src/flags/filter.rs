//! The flags that say where a query may go, and what that costs.

use clap::Args;
use waymesh::Filter;

use super::values;

#[derive(Args)]
pub(crate) struct AvoidFlags {
    /// Keep off the ground with this area id. Repeatable
    #[arg(long, value_name = "AREA")]
    avoid: Vec<u8>,
    /// Keep off the ground that has any of the bits of this number among its flags
    #[arg(long, value_name = "BITS", default_value_t = 0)]
    avoid_flags: u16,
    /// Keep to the ground that has all the bits of this number among its flags
    #[arg(long, value_name = "BITS", default_value_t = 0)]
    require_flags: u16,
}

impl AvoidFlags {
    pub(crate) fn filter(&self) -> Filter {
        self.add_to(Filter::new())
    }

    fn add_to(&self, filter: Filter) -> Filter {
        let filter = filter.avoiding_flags(self.avoid_flags).requiring_flags(self.require_flags);
        self.avoid.iter().copied().fold(filter, Filter::avoiding_area)
    }
}

#[derive(Args)]
pub(crate) struct FilterFlags {
    /// What a unit of length costs on the ground with this area id, instead of 1. Repeatable
    #[arg(long, value_name = "AREA=X", value_parser = values::numbered_cost)]
    cost: Vec<(u8, f64)>,
    #[command(flatten)]
    avoided: AvoidFlags,
    /// Multiply the costs of the links of this kind. Repeatable
    #[arg(long, value_name = "KIND=X", value_parser = values::numbered_cost)]
    link_factor: Vec<(u8, f64)>,
    /// Take no link of this kind. Repeatable
    #[arg(long, value_name = "KIND")]
    avoid_links: Vec<u8>,
}

impl FilterFlags {
    /// What is avoided stays so, whatever it is said to cost.
    pub(crate) fn filter(&self) -> Filter {
        let filter = self.cost.iter().fold(Filter::new(), |filter, &(area, cost)| filter.with_cost(area, cost));
        let filter =
            self.link_factor.iter().fold(filter, |filter, &(kind, factor)| filter.with_link_factor(kind, factor));
        self.avoided.add_to(self.avoid_links.iter().copied().fold(filter, Filter::avoiding_links))
    }
}
