//! Finds weak descriptions and cases.
