def guide() -> str:
    return ""
