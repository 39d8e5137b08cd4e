"""Order and shipment files. `importing` has the steps: read, compare, write."""
