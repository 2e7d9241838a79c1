//! What the lines of kubelets, clients and other programs prove alone, and what they add to a
//! finding that explains them.

mod check;
mod evidence;
mod expiry;
mod history;
mod precedence;
mod symptom;

pub use check::add;
