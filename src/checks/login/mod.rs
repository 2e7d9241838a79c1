//! Would this token be let in, and as whom?

mod causes;
mod check;
mod replay;

pub use causes::pages;
pub use check::{LoginFiles, LoginRow, LoginVerdict, diagnose};
pub use replay::User;
