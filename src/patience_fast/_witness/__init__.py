"""Finds witnesses of a loss, and puts them in words. The checker trusts none of it."""
