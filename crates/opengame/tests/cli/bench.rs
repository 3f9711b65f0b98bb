//! `opengame bench`.
