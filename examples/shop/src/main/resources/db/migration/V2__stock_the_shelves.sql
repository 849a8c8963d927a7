insert into category (name) values ('Black tea'), ('Green tea'), ('Teaware');

insert into product (sku, name, price, category_id) values
  ('B-1', 'Assam second flush', 7.50, 1),
  ('B-2', 'Keemun', 9.20, 1),
  ('G-1', 'Sencha', 8.00, 2),
  ('G-2', 'Longjing', 14.90, 2),
  ('G-3', 'Genmaicha', 6.40, 2),
  ('W-1', 'Cast iron pot', 48.00, 3);

insert into customer (name, email) values ('Example Ltd', 'orders@example.com');
