//! What people take away: a submission, a model file, and a rule as code.

pub mod code;
pub mod model_file;
pub mod sheet;
pub mod submission;
