//! Turns runs into one summary, and the summary into each format.
