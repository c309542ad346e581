-- What another alpha would do on the validation rows, against the best one.
select
    other.alpha,
    other.is_best,
    other.tp as frauds_caught,
    other.fp as false_alarms,
    other.tp - best.tp as more_frauds_caught,
    other.fp - best.fp as more_false_alarms,
    other.f2
from f2_by_threshold as other
cross join (select * from f2_by_threshold where is_best) as best
order by other.alpha
