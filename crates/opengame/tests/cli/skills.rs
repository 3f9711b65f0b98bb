//! `opengame skills`.
