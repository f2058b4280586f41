"""A study guide for probability and Bayes."""
