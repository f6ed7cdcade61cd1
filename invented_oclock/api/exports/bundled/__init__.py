"""Code that runs in another harness, from a bundle.

It, and all of ours that it imports, may use only the standard library and that harness.
"""
