//! Tools that do not keep a machine's states inside the machine. Each module finds them, and puts them there.

pub mod enterprise_architect;
pub mod umbrello;
pub mod visual_paradigm;
