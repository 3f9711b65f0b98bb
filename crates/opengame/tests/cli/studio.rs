//! `opengame studio`.
