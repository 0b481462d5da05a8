ignore: ignore | disregard | forget
