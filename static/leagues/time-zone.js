// A new league is most likely where this browser is.

const field = document.getElementById("id_time_zone");
const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
if ([...field.options].some(({ value }) => value === timeZone)) field.value = timeZone;
