"""The zone of each city, and the calendar behind each way of naming holidays."""

_CITIES_BY_REGION = {
    "Africa": ("Accra", "Addis Ababa", "Johannesburg", "Lagos", "Nairobi"),
    "America": ("Chicago", "Denver", "Detroit", "Lima", "Los Angeles", "New York", "Phoenix"),
    "America/Argentina": ("Buenos Aires",),
    "Asia": (
        *("Bangkok", "Colombo", "Dhaka", "Dubai", "Jakarta", "Karachi", "Kathmandu"),
        *("Manila", "Riyadh", "Seoul", "Singapore", "Tokyo"),
    ),
    "Atlantic": ("Reykjavik",),
    "Australia": ("Adelaide", "Brisbane", "Melbourne", "Sydney"),
    "Europe": (
        *("Berlin", "Bucharest", "Helsinki", "Lisbon", "London", "Madrid", "Paris", "Prague"),
        *("Vienna", "Vilnius", "Warsaw"),
    ),
    "Pacific": ("Auckland", "Honolulu"),
}

ZONES = {
    **{
        city: f"{region}/{city.replace(' ', '_')}"
        for region, cities in _CITIES_BY_REGION.items()
        for city in cities
    },
    "Albuquerque": "America/Denver",
    "Atlanta": "America/New_York",
    "Bogotá": "America/Bogota",
    "Boston": "America/New_York",
    "Delhi": "Asia/Kolkata",
    "Doha": "Asia/Qatar",
    "Mumbai": "Asia/Kolkata",
    "Nashville": "America/Chicago",
    "Perth, Australia": "Australia/Perth",
    "Seville": "Europe/Madrid",
}

CALENDARS = {
    "even on public holidays": None,
    "except Austria's nationwide public holidays": "AT",
    "except Czech public holidays": "CZ",
    "except England's bank holidays": "GB-ENG",
    "except France's national public holidays": "FR",
    "except Germany's nationwide public holidays": "DE",
    "except US federal holidays as observed": "US",
}
