//! Plain result data for people: profiles, comparisons and explanations. Nothing here has words or colours.

pub mod cautions;
pub mod compare;
pub mod explain;
pub mod importance;
pub mod lab;
pub mod landscape;
pub mod profile;
pub mod race;
pub mod sketch;
pub mod stack;
