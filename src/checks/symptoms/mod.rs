//! What a symptom proves where the data for a replay is missing, and what it adds where that is
//! there.

mod causes;
mod check;
mod signs;

pub use causes::pages;
pub use check::add;
