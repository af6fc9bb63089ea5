//! The one translation of LTL, for never claims, witnesses and checking alike.
//!
//! It is a tableau. What a run still has to show is a set of [`Obligations`], and each operator unfolds into what must
//! hold now and what is left for later: `p U q` is `q` now, or else `p` now and `p U q` later. A [`Formula`] does this
//! unfolding. A search does it for the states that it meets, where each atom is known to be true or false. [`buchi`]
//! does it ahead of any search, and leaves the atoms open as conditions on its edges.

mod buchi;
mod formula;

pub use buchi::{BuchiState, buchi};
pub use formula::{Formula, Obligations};
