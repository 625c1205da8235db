"""SkeGAN."""
