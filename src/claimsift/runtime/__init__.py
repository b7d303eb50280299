"""Model cards, downloads, ONNX graphs and batching."""
