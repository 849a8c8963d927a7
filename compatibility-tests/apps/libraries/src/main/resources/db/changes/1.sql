--liquibase formatted sql

--changeset example:1
create table c (id int);
