"""Parts that the specialised players' kernels share."""
