//! Statistics. No I/O. The unit is always the case: start from [`Tally`].

mod paired;
mod rate;
pub mod sequential;
mod sign_flip;

pub use paired::*;
pub use rate::*;
