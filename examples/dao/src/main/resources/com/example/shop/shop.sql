create table customers (customer_id int primary key, country varchar(40) not null);
create table orders (
  id int primary key,
  customer_id int not null references customers,
  placed_on date not null,
  status varchar(4) not null,
  amount decimal(10, 2) not null);
insert into customers values (1, 'Norway'), (2, 'Portugal');
insert into orders values
  (1, 1, date '2024-01-17', 'PAID', 89.99),
  (2, 2, date '2024-02-29', 'OPEN', 42.00),
  (3, 1, date '2024-03-21', 'PAID', 230.10);
