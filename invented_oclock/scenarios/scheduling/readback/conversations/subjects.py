"""How an earlier turn may name each kind of problem. The slots are those of its opening."""

_INVOICE = "the invoice from our {supplier}"

SUBJECTS = {
    "catch_departure": "catching my {vehicle} to {town}",
    "stop_on_the_way": "my trip to the {venue} for the {event}",
    "night_flight": "my journey home from {city:city}",
    "drive_across_zones": "my drive to the concert in {venue:city}",
    "call_time": "my upcoming call with the {guest}",
    "deadline_at_home": "the {scheme} I'm applying to",
    "flight_arrival": "the long flight that (my|our) {traveller} is taking",
    "moved_meeting": "our postponed {event}",
    "delivery_date": "my order for an? {goods} from the shop in {city:city}",
    "cut_off": "the {request} that my bank is handling",
    "leave_days": "the leave I'm taking for (an?|my) {reason}",
    "submit_by": "the {event} that I have to hand in documents for",
    "every_few_weeks": "my {subject} sessions",
    "nth_weekday": "the new season of our {club}",
    "month_end": "my monthly payment plan for (an? )?{goods}",
    "skipped_dates": "my {subject} course",
    "count_sessions": "the period I'm booking with our {worker}",
    "days_until": "my countdown from the {start} to the {end}",
    "last_valid_day": "my new {product}",
    "night_shift": "my night shift at the {employer}",
    "time_left": "the {job} I'm doing for a company in another time zone",
    "net_days": _INVOICE,
    "end_of_month": _INVOICE,
    "weekend_roll": _INVOICE,
    "early_discount": "the invoice for {goods} that I have to pay",
}
