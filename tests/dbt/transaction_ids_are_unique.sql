-- Not a generic test: in a package, that would find the consumer's own `transactions` first.
select transaction_id
from {{ ref("fraudsql", "transactions") }}
group by transaction_id
having count(*) > 1 or transaction_id is null
