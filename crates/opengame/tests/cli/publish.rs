//! `opengame publish`.
