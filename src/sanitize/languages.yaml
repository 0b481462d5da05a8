ignore-abroad: ignora
