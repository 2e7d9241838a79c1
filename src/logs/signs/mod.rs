//! Lines that show a fault without its cause: those of a kubelet, of a client, and of other
//! approvers.

mod client;
mod fold;
mod kubelet;
mod sign;
mod table;

pub use fold::{Fold, Record};
pub use sign::Sign;
