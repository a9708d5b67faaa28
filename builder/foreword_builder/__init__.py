"""What runs on a computer: building, evaluating and publishing Foreword models."""
