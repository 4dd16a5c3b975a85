worker: python -m bot serve
