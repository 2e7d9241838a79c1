//! The control plane's links of trust: who presents which certificate, to whom, under which name.

mod certs_command;
mod check;
mod effects;
mod findings;
mod forecast;
mod input;
mod judge;
mod links;
mod offers;
mod pages;
mod renewal;
mod rows;
mod warnings;

pub use certs_command::complete;
pub use check::add;
pub use forecast::Forecast;
pub use judge::Unchecked;
pub use pages::{is_about_a_link, pages};
pub use renewal::RenewedBy;
pub use rows::{CertificateRow, CertificateVerdict, Certificates};
