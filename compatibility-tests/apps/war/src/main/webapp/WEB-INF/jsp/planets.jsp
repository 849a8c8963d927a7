<%@ page import="com.example.pages.Planets" session="false" trimDirectiveWhitespaces="true" %>
<%@ taglib prefix="c" uri="jakarta.tags.core" %>
<%@ taglib prefix="spring" uri="http://www.springframework.org/tags" %>
<h1><%= Planets.inner().size() %> planets</h1>
<c:forEach items="${planets}" var="planet"><li><c:out value="${planet}"/></li></c:forEach>
<a href="<spring:url value="/about.html"/>">About</a>
